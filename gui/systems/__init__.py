"""What several modes need for choosing, writing and watching betting systems.

`session_form` joins the `picker` of systems, with its `system_details`, to the `terms_form`. `entries`
makes the lines of the picker's `system_list`, and `typed_parameters` keeps what was typed for each.
`playback` steps through a session, and `replays` shows systems on given rolls. `editor` is where a system is
written, in `editor_text` over `code_view`, or put together by the `builder`, with its `first_bet` and
`ladder_form`.
"""
