"""The API as Haxe sees it: the externs, the values that cross them, `molt new --haxe` and the examples."""

import json
import re
import shutil
import subprocess

import pytest
from harness import PATIENCE, ROOT, require_tool

LIBRARY = ROOT / "haxe/src"
HXML = "-cp src\n-lib molt\n-main Main\n"


@pytest.fixture
def haxe(game):
    """Runs the compiler itself, in the game's folder."""
    require_tool("haxe")

    def run(*words):
        command = ["haxe", *map(str, words)]
        return subprocess.run(command, cwd=game.path, capture_output=True, text=True, timeout=PATIENCE)

    return run


def files_under(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.hx")}


def camel(name):
    return re.sub("_(.)", lambda match: match[1].upper(), name)


@pytest.fixture
def api(game):
    return json.loads(game.molt("api", "--json").stdout)


def test_the_externs_in_the_tree_are_not_stale(game):
    assert game.molt("api", "--haxe", "-o", game.path).returncode == 0
    kept = {
        path: text for path, text in files_under(LIBRARY).items() if not path.startswith("molt/internal/")
    }
    made = files_under(game.path)
    stale = sorted(path for path in kept.keys() | made.keys() if kept.get(path) != made.get(path))
    assert not stale, "renew these with `molt api --haxe -o haxe/src`, and delete any that it doesn't write"


def test_every_call_and_field_has_its_haxe_name(api):
    externs = files_under(LIBRARY)
    adopted = "".join(externs[f"molt/{name}.hx"] for name in ("MathTools", "Quat", "Mat4"))
    missing = []
    for scope in api["modules"] + api["classes"] + api["records"]:
        name = scope["name"].split(".")[-1]
        text = adopted if name == "math" else externs[f"molt/{name[0].upper()}{name[1:]}.hx"]
        for member in scope["fields"] + scope.get("functions", []):
            made = member["name"].capitalize() if name == "math" else member["name"]
            constructed = externs.get(f"molt/{made}.hx", "")
            if not re.search(rf"(function|var) \??{camel(member['name'])}\b", text) and (
                "function new(" not in constructed
            ):
                missing.append(f"{name}.{member['name']}")
    assert missing == ["world.component"]  # a class extends Component instead


def test_the_bridge_knows_each_option_whose_keys_are_the_games(api):
    """Values.hx tells them by name alone. `clear` is colours, which have no keys."""
    fields = [field for record in api["records"] for field in record["fields"]]
    assert {field["name"] for field in fields if field["type"] == "any"} == {"bind", "constants", "clear"}
    assert {field["name"] for field in fields if "table<" in field["type"]} == {"clips", "legend"}


def test_the_printed_externs_compile_alone(game, haxe):
    game.write("Engine.hx", game.molt("api", "--haxe").stdout.encode())
    game.write(
        "Use.hx", "import Engine; function f() World.actor().add(new Transform({scaleX: Gfx.size().width}));"
    )
    result = haxe("Use", "-D", "lua-vanilla", "--lua", "out.lua")
    assert (result.returncode, result.stderr) == (0, "")


def test_every_extern_type_checks_and_hot_calls_are_bare(game, haxe):
    game.write(
        "Use.hx",
        """
        import molt.*;
        function draw(image:Image, at:Vec2, way:Vec2, color:Color) {
            Gfx.sprite(image, 1, 2, 0, 1, 1, color);
            Gfx.rectOutline(0, 0, Gfx.size().width, (at + way * 2).y);
        }
        """,
    )
    everything = ("--macro", "include('molt', true, ['molt.internal'])")
    result = haxe("-cp", LIBRARY, *everything, "Use", "-D", "lua-vanilla", "--lua", "out.lua")
    assert (result.returncode, result.stderr) == (0, "")
    body = re.search(r"\.draw = function\(image.*?\nend", (game.path / "out.lua").read_text(), re.S)[0]
    assert "molt.gfx.sprite(image, 1, 2, 0, 1, 1, color);" in body
    assert "(at + (way * 2))" in body and "bridge" not in body and "_hx_o(" not in body


def test_mistakes_are_compile_errors(game, haxe):
    mistakes = {
        'Gfx.text("a", 0, 0, {line_height: 2})': "has extra field line_height",
        "Gfx.blend(Filter.Linear)": "should be molt.Blend",
        "Gfx.clear(true)": "should be",
        "World.actor().disposed = true": "for writing",
        "new Vec2().x = 1": "for writing",
        "var _ = new Vec2() + new Vec3()": "Cannot add",
        "World.actor().get(Transform).spin": "has no field spin",
    }
    game.write(
        "Use.hx",
        "import molt.*;\n" + "".join(f"function f{i}() {{ {m}; }}\n" for i, m in enumerate(mistakes)),
    )
    said = haxe("-cp", LIBRARY, "Use", "--lua", "out.lua", "--no-output").stderr
    for line, expected in enumerate(mistakes.values(), 2):
        assert re.search(f"Use.hx:{line}: .*{expected}", said), said


def test_each_module_works_with_haxes_values(game, haxe):
    shutil.copytree(ROOT / "tests/haxe_api", game.path, dirs_exist_ok=True)
    shutil.copy(ROOT / "examples/diorama/island.glb", game.path)
    lines = game.output(None, "--", "one", "two", frames=2000)
    assert [line for line in lines if "FAILED" in line] == []
    # Each line of checks has run. One of them is only Check.hx's own.
    sources = "".join(files_under(game.path).values())
    written = len(re.findall(r"^\t+(?:same|fails)\(", sources, re.M))
    assert (
        lines[-1].startswith("scenes ") and sum(int(line.split()[1]) for line in lines) >= written - 1 > 100
    )


def state(running, text):
    line = running.until(text, "error")[-1]
    assert text in line
    return line


def test_callbacks_of_every_kind_reload(game, haxe):
    game.write("game.hxml", HXML)
    game.write("speed.json", '{"list": [1]}')
    game.write(
        "src/Main.hx",
        """
        import molt.*;
        class Probe extends Component {
            public function tick() Main.seen[0] = "old";
            override function onStay(other:Actor, contact:Contact) Main.seen[1] = "old";
            override function update(dt:Float) Main.steps++;
        }
        class Main {
            public static final seen = [for (_ in 0...6) "none"];
            public static var steps = 0;
            static final data = Files.data("speed.json");
            static function stay(self:Actor, other:Actor, contact:Contact) seen[2] = "old";
            static function init() {
                World.scene("only", {update: dt -> seen[3] = "old", init: () -> {
                    final actors = [for (_ in 0...2) World.actor()];
                    for (actor in actors) {
                        actor.add(new Transform());
                        actor.add(new Collider({radius: 1, onStay: stay}));
                    }
                    World.every(0.01, actors[0].add(new Probe()).tick);
                    World.every(0.01, () -> seen[4] = "old");
                    actors[1].get(Collider).onStay = (_, _, _) -> seen[5] = "old";
                }});
                World.goTo("only");
            }
            static function update(dt:Float) {
                if (seen.filter(each -> each == seen[0]).length == 6)
                    Sys.println('state\\t${seen[0]} ${data.list} $steps');
            }
        }
        """,
    )
    running = game.start()
    before = int(state(running, "old [1]").split()[-1])
    running.edit('"old"', '"new"', "src/Main.hx")
    assert int(state(running, "new [1]").split()[-1]) > before
    running.edit("[1]", "[1, 2]", "speed.json")
    state(running, "new [1,2]")


def test_a_new_game_passes_its_tests_and_completes_in_an_editor(game, haxe):
    assert game.molt("new", "--haxe", game.path).returncode == 0
    result = game.molt("test", game.path)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout + result.stderr

    [configuration] = json.loads((game.path / ".vscode/settings.json").read_text())["haxe.configurations"]
    at = (game.path / "src/Main.hx").read_bytes().index(b"Gfx.clear") + len("Gfx.")
    offered = haxe(*configuration, "--display", f"src/Main.hx@{at}").stderr
    assert '<i n="roundedRect"' in offered and "Fills a rectangle with round corners." in offered
    assert '<i n="_' not in offered

    again = game.molt("new", "--haxe", game.path)
    assert again.returncode == 1 and "game.hxml already exists" in again.stderr


@pytest.mark.parametrize("name", ["haxe-triangle", "haxe-bricks"])
def test_an_example_passes_its_own_tests(game, haxe, name):
    result = game.molt("test", ROOT / "examples" / name)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout + result.stderr


def test_the_bricks_take_edits_and_keep_their_score(game, haxe):
    shutil.copytree(ROOT / "examples/haxe-bricks", game.path, dirs_exist_ok=True)
    source = (game.path / "src/Main.hx").read_text()
    spy = "Sys.println('state $score ${World.actors(Piece).length > 40}'); if (Input.pressed(\"escape\"))"
    game.write("src/Main.hx", source.replace('if (Input.pressed("escape"))', spy).encode())
    running = game.start()
    state(running, "state 10 true")
    running.edit("POINTS = 10", "POINTS = 1000", "src/Brick.hx")
    while (score := int(state(running, " true").split()[1])) < 1000:
        pass
    assert score % 1000 >= 10


def test_the_manuals_examples_run(game, haxe):
    main, component, save = re.findall(r"```haxe\n(.*?)```", (ROOT / "docs/haxe-api.md").read_text(), re.S)
    game.write("game.hxml", HXML)
    game.write(
        "src/Main.hx", main.replace("World.tween(", f"{save} actor.add(new Bob()); World.tween(") + component
    )
    [line] = game.output(frames=70)
    assert line.endswith("grown")
