"""What several modes need for betting systems.

`session_form` joins the `picker` of systems, with its `system_details`, to the `terms_form`. `playback` steps
through a session, and `replays` shows systems on given rolls. `editor` is where one is written, in
`editor_text` over `code_view`, or put together by the `builder`.
"""
