"""The desk's row for naming the class, starting another and going back to an earlier one."""

from games.wording import counted
from widgets.classroom.classroom import Classroom
from widgets.classroom.record.classes import LONGEST_CLASS_NAME, classes
from widgets.markup import Markup, tag
from widgets.surface import button
from widgets.surface.controls import form, submit


def class_bar(classroom: Classroom) -> Markup:
    current, *others = classes(classroom.store)
    rename = [tag("b", "clip", current.name), button("Rename", "ask_name", tip=f"Rename {current.name}")]
    earlier = [
        button(
            f"Go back to {it.name}",
            "class",
            it.id,
            tip=f"Go back to {it.name}: {counted(it.students, 'student')}, since {it.started:%d %b %Y}",
        )
        for it in others
    ]
    new = button("New class", "new_class", tip=f"New class: {current.name} is kept, and you can go back to it")
    return tag("div", "row class-bar", rename, tag("span", "push"), earlier, new, data_key=f"class {current.id}")


def name_form(classroom: Classroom) -> Markup:
    name = classroom.school_class.name
    field = tag.input(type="text", name="name", value=name, maxlength=LONGEST_CLASS_NAME, data_first=True)
    return form("rename", tag("label", "row", "The class's name", field), submit("Rename"), css="row")
