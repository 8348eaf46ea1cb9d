"""Judges one reload by the rules of docs/live-reload.md, from four dumps of random_reload/probe.lua.

A dump is a dictionary of objects, each a dictionary of slots. A slot holds text, or refers to an object: by its
number in a running game, and by its `Label` in a fresh start.
"""

import json
from collections import deque


class Label(str):
    """The part of the source that made an object."""

    def __repr__(self):
        return f"<{self}>"


ROOTS = Label("roots")
DERIVED = ("sees",)  # it only shows a file-level local


def running_dump(text):
    return {number: slots for number, (_, slots) in enumerate(json.loads(text), 1)}


def fresh_dump(text):
    rows = json.loads(text)
    labels = [Label(label) for label, _ in rows]
    assert all(labels) and len(set(labels)) == len(labels)
    return {
        label: {key: labels[value - 1] if isinstance(value, int) else value for key, value in slots.items()}
        for label, (_, slots) in zip(labels, rows, strict=True)
    }


def items(slots):
    found = []
    while str(len(found) + 1) in slots:
        found.append(slots[str(len(found) + 1)])
    return found


def is_object(value):
    return isinstance(value, Label | int)


def is_field(key):
    return not key.isdigit() and key not in DERIVED


def reach(dump, *starts):
    found = [start for start in starts if is_object(start)]
    for each in found:
        found += {value: 0 for value in dump[each].values() if is_object(value) and value not in found}
    return found


def look(dump, value, depth=2):
    """What an object looks like, whichever it is. Functions all look the same."""
    if not is_object(value):
        return value
    if depth == 0 or dump[value]["(kind)"] == "function":
        return dump[value]["(kind)"]
    return str(
        [(key, look(dump, inner, depth - 1)) for key, inner in sorted(dump[value].items()) if key[0] != "("]
    )


class Merge:
    """`base` and `new` are fresh starts on the sources, and `live` and `merged` the game before and after.

    `twins` has the running object for each label of `base`, and `self.twins` will have those for `new`.
    `confusable` has the labels of the functions whose pairing the edit leaves in doubt.
    """

    def __init__(self, base, new, live, merged, twins, confusable):
        self.base, self.new, self.live, self.merged = base, new, live, merged
        self.old_twins, self.confusable = twins, confusable
        self.old_labels = {number: label for label, number in twins.items()}
        self.twins = {}
        self.find_twins()

    def before(self, value):
        return self.old_twins[value] if isinstance(value, Label) else value

    def after(self, value):
        return self.twins.get(value, value) if isinstance(value, Label) else value

    def base_of(self, label):
        return self.base.get(self.old_labels.get(self.twins[label]))

    def find_twins(self):
        """Follows the new source and the game side by side. Where the game has hidden an object, it is the old one."""
        sure, likely = deque([(ROOTS, 1)]), deque()
        while sure or likely:
            label, number = (sure or likely).popleft()
            if label in self.twins or number in self.twins.values() or not isinstance(number, int):
                continue
            if self.merged[number]["(kind)"] != self.new[label]["(kind)"]:
                continue
            self.twins[label] = number
            base, live, merged = self.base_of(label), self.live.get(number), self.merged[number]
            moved = base and [*map(self.before, items(base))] != items(live) == items(merged)
            for key, value in self.new[label].items():
                if not isinstance(value, Label) or key in DERIVED:
                    continue
                field = base and not key.isdigit()
                played = field and self.before(base.get(key)) != live.get(key) == merged.get(key)
                if moved and key.isdigit() and self.seems_reordered(items(base), items(self.new[label])):
                    likely.append((value, merged.get(key)))
                if played and self.old_twins.get(value) != merged.get(key):
                    likely.append((value, self.before(base.get(key))))
                if played or (moved and key.isdigit()):
                    likely += [(value, self.old_twins.get(value)), (value, self.before(base.get(key)))]
                    likely.append((value, merged.get(key)))
                else:
                    sure.append((value, merged.get(key)))

    def seems_reordered(self, was, now):
        """Whether an edit has made an item of a list look as another did."""
        looks = {item: look(self.base, item) for item in was}
        edited = [item for item in now if item in looks and looks[item] != look(self.new, item)]
        rivals = edited if was == now else was  # where nothing has moved, the others keep their places
        return any(look(self.new, item) == looks[rival] for item in edited for rival in rivals)

    def check(self):
        for label in self.new:
            assert label in self.twins, f"the game has nothing for {label!r}"
        for label, number in self.twins.items():
            expected = self.expected(label)
            found = {key: value for key, value in self.merged[number].items() if key not in DERIVED}
            assert found == expected, f"{label!r}, which is {number}"
        self.check_identities()
        self.check_the_games_own()
        self.check_closures()

    def expected(self, label):
        """Rule 3: where new equals base, live stays, and elsewhere new wins."""
        new = {key: self.after(value) for key, value in self.new[label].items()}
        base = {key: self.before(value) for key, value in (self.base_of(label) or {}).items()}
        live = self.live[self.twins[label]] if base else {}
        slots = {
            key: live.get(key) if new.get(key) == base.get(key) else new.get(key)
            for key in {*base, *new, *live}
        }
        # Rule 4: a list that the game has rearranged is kept or replaced whole.
        was, now = items(base), items(live)
        if len(was) != len(now) or any(is_object(a) and a != b for a, b in zip(was, now, strict=True)):
            slots = {key: value for key, value in slots.items() if not key.isdigit()}
            slots |= {str(i): item for i, item in enumerate(now if items(new) == was else items(new), 1)}
        return {key: value for key, value in slots.items() if value is not None and key not in DERIVED}

    def check_identities(self):
        """Rule 4: what the source makes in the same place as before is the same object, and so keeps its state."""
        same = [ROOTS] if self.base else []
        for label in same:
            assert self.twins[label] == self.old_twins[label], f"{label!r} has become another object"
            base, new = self.base[label], self.new[label]
            kept = [value for key, value in new.items() if base.get(key) == value and is_field(key)]
            # A module that is loaded during play adds to the registry.
            resized = label == "registry" or len(items(base)) != len(items(self.live[self.twins[label]]))
            if not resized or (items(base) == items(new) and not self.edited(*items(base))):
                kept += [
                    item for item in items(new) if item in items(base) and self.recognisable(label, item)
                ]
            found = [value for value in dict.fromkeys(kept) if isinstance(value, Label) and value not in same]
            same += [value for value in found if not self.contested(value)]

    def contested(self, label):
        """Whether an edit has put another object in one of its places, which could as well be taken for it."""
        rivals = [
            (self.new, new) if old == label else (self.base, old)
            for parent in self.base.keys() & self.new.keys()
            for key, old in self.base[parent].items()
            if (new := self.new[parent].get(key)) != old and label in (old, new)
        ]
        was, now = self.base[label], self.new[label]
        # Functions pair by their text first.
        if "code" in was and was != now and (was in self.new.values() or now in self.base.values()):
            return True
        if label in self.confusable or was.get("maker") != now.get("maker"):
            return True
        own = look(self.base, label, 1)
        return any(own != look(self.new, label, 1) or own == look(*rival, 1) for rival in rivals)

    def edited(self, *labels):
        return any(self.base[each] != self.new.get(each) for each in reach(self.base, *labels))

    def recognisable(self, list_label, item):
        """Whether the two sources leave no doubt which item of a list this is."""
        was, now = ([look(dump, each) for each in items(dump[list_label])] for dump in (self.base, self.new))
        in_place = items(self.base[list_label]) == items(self.new[list_label])
        if in_place and sum(a != b for a, b in zip(was, now, strict=True)) < 2:
            return True
        own = look(self.base, item)
        return not self.edited(item) and was.count(own) == now.count(own) == 1

    def check_the_games_own(self):
        """Tables that the source has no part in stay as they are, unless they stand in for one of its own."""
        sources = {*self.twins.values(), *self.old_twins.values()}
        stand_ins = [
            self.live[number].get(key)
            for label, number in self.old_twins.items()
            for key, value in self.base[label].items()
            if isinstance(value, Label) and self.live[number].get(key) not in sources
        ]
        # What is out of the game's reach may be a table that the source makes, and then writes over.
        held = reach(self.live, 1) if self.live else []
        for number in set(held) - sources - set(reach(self.live, *stand_ins)):
            if self.live[number]["(kind)"] == "table":
                assert self.merged[number] == self.live[number], f"the game's own table {number}"
            else:
                assert self.merged[number].get("held") == self.live[number].get("held"), f"closure {number}"

    def check_closures(self):
        """Rule 5: every closure runs its function's newest code, on the running file-level locals."""
        for number, slots in self.merged.items():
            maker = self.new.get(slots.get("maker"))
            if maker:
                assert (slots["code"], slots.get("of")) == (maker["code"], maker.get("of")), (
                    f"closure {number}"
                )
            if "of" in slots and (maker or number in self.twins.values()):
                file, local = slots["of"].split()
                scope = self.merged[self.twins[f"{file}.scope"]]
                assert slots.get("sees") == scope.get(local), f"closure {number} has another {local}"
