"""`molt api --rgss`."""

import json
import re
import subprocess

import pytest
from harness import MOLT, PATIENCE
from rpg import every_version


def printed(*flags):
    """It warns of each declaration that has no doc, or whose signature doesn't fit its bodies."""
    result = subprocess.run([MOLT, "api", "--rgss", *flags], capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.fixture(scope="module")
def scopes():
    return {scope["name"]: scope for scope in json.loads(printed("--json"))["scopes"]}


def members(scope, name):
    return [member for member in scope["members"] if member["name"] == name]


def test_all_but_the_data_classes_have_docs_and_nothing_private_is_listed(scopes):
    lacking = [
        f"{name} {item['name']}"
        for name, scope in scopes.items()
        for item in [scope, *scope["members"]]
        if not name.startswith("RPG::") and not item["doc"]
    ]
    assert lacking == []
    assert [name for name in scopes if "Native" in name] == []


def test_types_come_from_the_bodies_and_names_from_the_signatures(scopes):
    [blt] = members(scopes["Bitmap"], "blt")
    [form] = blt["forms"]
    assert [(p["name"], p["type"], p.get("default")) for p in form["parameters"]] == [
        ("x", "Integer", None), ("y", "Integer", None), ("source", "Bitmap | nil", None), ("rect", "Rect", None),
        ("opacity", "Integer", "255"),
    ]  # fmt: skip
    [fill] = members(scopes["Bitmap"], "fill_rect")
    assert [len(form["parameters"]) for form in fill["forms"]] == [5, 2]
    [bitmap] = members(scopes["Sprite"], "bitmap")
    assert (bitmap["kind"], bitmap["type"], bitmap["assigned"]) == ("attribute", "Bitmap", "Bitmap | nil")


def test_it_says_which_versions_have_each_thing(scopes):
    def versions(scope, name):
        return [member["versions"] for member in members(scopes[scope], name)]

    assert versions("Bitmap", "blt") == [[1, 2, 3]] and versions("Bitmap", "blur") == [[2, 3]]
    assert versions("Audio", "bgm_play") == [[1, 2], [3]]
    assert versions("Kernel", "rgss_main") == [[3]] and versions("Kernel", "load_data") == [[1, 2, 3]]
    assert versions("RPG::Map", "bgm") == [[1], [2, 3]] and scopes["RPG::Cache"]["versions"] == [1]
    assert versions("Win32API", "call") == [[1, 2, 3]]
    assert scopes["RPG::Armor"]["parents"] == [
        {"name": "RPG::BaseItem", "versions": [2]},
        {"name": "RPG::EquipItem", "versions": [3]},
    ]


@every_version
def test_the_api_as_printed_is_the_api_that_runs(rpg, scopes, version):
    listed = set()
    for name, scope in scopes.items():
        for member in scope["members"]:
            if version in member["versions"]:
                mark = "::" if member["kind"] == "constant" else "#" if member["instance"] else "."
                listed |= {
                    name + mark + member["name"] + end for end in ["", "="][: 1 + member.get("writable", 0)]
                }
    script = """
        ARGV.each do |name|
          scope = Object.const_get(name)
          own = scope.is_a?(Class) ? scope.instance_methods(false) + scope.private_instance_methods(false) : []
          hidden = name.start_with?('RPG', 'Win32API') ? scope.private_instance_methods(false) : []
          hidden.reject! { |method| method.to_s == 'initialize' }
          constants = (scope == Kernel ? Object : scope).constants(false)
          puts (own - hidden).map { |method| "#{name}##{method}" }
          puts scope.singleton_methods(false).map { |method| "#{name}.#{method}" }
          puts constants.reject { |it| scope.const_get(it).is_a?(Module) }.map { |it| "#{name}::#{it}" }
        end
    """
    names = [name for name, scope in scopes.items() if version in scope["versions"]]
    found = set(rpg.output(script, "--", *names, version=version)) - {""}
    assert sorted(listed - found) == []
    # A class may repeat a method that is listed under its parent.
    for name in names * 2:
        for parent in scopes[name].get("parents", []):
            listed |= {
                name + item[len(parent["name"]) :] for item in listed if item.startswith(parent["name"] + "#")
            }
    assert sorted(item for item in found - listed if not item.startswith("Kernel")) == []


def test_the_text_has_a_line_for_each_form():
    lines = printed().splitlines()
    assert "class Sprite < Molt::Node" in lines
    assert "  Bitmap.new(width: Integer, height: Integer)" in lines
    assert "  Bitmap#blur() → self  [VX, Ace]" in lines
    assert "  Event.new(x, y)" in lines


def test_every_link_in_the_page_leads_somewhere(scopes):
    page = printed("--html")
    assert set(re.findall(r'href="#([^"]+)"', page)) == set(re.findall(r'id="([^"]+)"', page)) == set(scopes)
    assert 'rect<span class=type>: <a href="#Rect">Rect</a></span>' in page
    assert set(re.findall(r"<(\w+)", page)) <= {
        "html", "meta", "title", "style", "nav", "main", "h1", "h2", "p", "a", "b", "code", "span", "dl", "dt", "dd",
    }  # fmt: skip


def test_it_has_no_stubs_for_lua(game):
    assert game.molt("api", "--rgss", "--lua").returncode == 2
