"""The builder writes a press-and-regress ladder."""


def test_a_ladder_is_written_hit_by_hit(user):
    page = user.open("Strategies")
    user.click(page.write_button)
    user.click(page.editor.build_button)
    builder, form = user.dialog, user.dialog.ladder
    builder.kind.setCurrentText("A press-and-regress ladder")
    form.steps[0].setCurrentText("Power press it")
    user.click(form.add_button)
    form.steps[3].setCurrentText("Take all down")
    assert not form.later.isEnabled()
    assert "if hits is 4: take down inside" in builder.source.toPlainText()
    user.click(form.remove_button)
    form.later.setCurrentText("Half press it")
    user.type(form.units, "x")
    assert not builder.use_button.isEnabled()
    user.type(form.units, "3")
    user.answer("Open in the editor")
    text = page.editor.text.toPlainText()
    assert "parameter size = 3" in text
    assert text.endswith(
        "    if hits is 1: power press\n"
        "    # Collect the second hit.\n"
        "    if hits is 3: regress inside to 1 unit\n"
        "    if hits is at least 4: half press\n"
    )
