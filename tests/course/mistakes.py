"""Turn a solution into a mistake."""


def make_mistake(folder, cause):
    name, right, wrong = cause.edit
    text = (folder / name).read_text()
    assert text.count(right) == 1
    (folder / name).write_text(text.replace(right, wrong))
