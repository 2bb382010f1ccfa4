"""The line under the felt says what the dealer would do with a call, and then what he did."""


def test_a_call_is_explained_before_and_after_enter(user):
    page = user.open("Table", "4")
    user.type(page.calls.line, "no ten for forty")
    assert page.warning.text().startswith("The dealer would bet $40 on lay 10.")
    user.press("Return")
    assert page.warning.text().startswith("The dealer bet $40 on lay 10.")
    user.click(page.controls.undo_button)
    assert "The dealer" not in page.warning.text()
