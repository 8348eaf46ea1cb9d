"""Snake in tmux with real keys, and its tutorial. The rules have their tests in examples/snake/tests."""

import re

import pytest
from harness import ROOT
from terminal import Tmux
from xserver import eventually

SOURCE = (ROOT / "examples/snake/main.lua").read_text()
TUTORIAL = (ROOT / "docs/snake.md").read_text()
STEPS = re.findall(r"```lua\n(.*?)\n```", TUTORIAL, re.DOTALL)

EYES = {"left": ": ", "right": " :", "up": "''", "down": ".."}
FAST = ("SPEED = 10", "SPEED = 60")
RANDOM_FOOD = "free[math.random(#free)]"


class Snake:
    """A copy of the example, started as a player would start it."""

    def __init__(self, tmux, *edits):
        self.tmux, self.source = tmux, SOURCE
        self.edit(*edits)
        tmux.molt("run", tmux.folder.path)
        tmux.wait_for("SNAKE")

    def edit(self, *edits):
        for old, new in edits:
            assert self.source.count(old) == 1, old
            self.source = self.source.replace(old, new)
        self.tmux.folder.write("main.lua", self.source.encode())

    def start(self):
        self.tmux.keys("Space", "Enter")  # Enter soon after Enter would be taken for a held key
        return self.tmux.wait_for("Food: ")


def halt(when):
    """An edit that stops the snake once `when` holds, so that nothing here depends on how fast keys arrive."""
    return "local function move()\n", f"local function move()\n  if {when} then return end\n"


def head(screen, way):
    """The square of a head that faces `way` on a board that fills the terminal, or None."""
    for y, line in enumerate(screen.splitlines()):
        for x in range(1, len(line) // 2):
            if line.startswith("│") and line[2 * x - 1 : 2 * x + 1] == EYES[way]:
                return x, y
    return None


def wait_for_head(tmux, way, square):
    return tmux.wait_until(lambda screen: head(screen, way) == square)


@pytest.fixture
def tmux(game):
    with Tmux(game) as started:
        yield started


def test_it_goes_from_the_title_through_a_round_and_back(tmux):
    snake = Snake(tmux, FAST, (RANDOM_FOOD, "vec2(eaten < 2 and 9 + eaten or 1, 12)"))
    for _ in range(2):
        assert "SNAKE" not in snake.start()
        screen = tmux.wait_for("Food eaten: 2")
        assert re.search("╔═+ GAME OVER ═+╗", screen) and "██████████xx│" in screen
        tmux.keys("Space", "Enter")
        tmux.wait_for("SNAKE")


@pytest.mark.parametrize("shown", ["SNAKE", "Food: 0", "GAME OVER"])
def test_escape_quits_from_each_screen(tmux, shown):
    snake = Snake(tmux, FAST if shown == "GAME OVER" else halt("true"))
    if shown != "SNAKE":
        snake.start()
    tmux.wait_for(shown)
    tmux.keys("Escape")
    assert tmux.exit_code() == 0
    assert tmux.ask("alternate_on") == "0"


def test_arrow_keys_steer_and_two_quick_turns_make_a_u(tmux):
    Snake(tmux, halt("#turns == 0"), (RANDOM_FOOD, "vec2(1, 1)")).start()
    for keys, square in [
        (["Up"], (5, 11)),
        (["Right"], (6, 11)),
        (["Up", "Left"], (5, 10)),
        (["Up", "Right"], (6, 9)),
        (["Down"], (6, 10)),
    ]:
        tmux.keys(*keys)
        wait_for_head(tmux, keys[-1].lower(), square)


def test_edits_in_mid_game_keep_the_round_and_a_broken_one_changes_nothing(tmux):
    snake = Snake(tmux, halt("snake[1].x == 9"), (RANDOM_FOOD, "vec2(4 * #snake - 9, 12)"))
    snake.start()
    assert "Food: 1 " in wait_for_head(tmux, "right", (9, 12))

    snake.edit(("snake[1].x == 9", "snake[1].x == 12"), ("eaten + 1\n", "eaten + 10\n"))
    screen = wait_for_head(tmux, "right", (12, 12))
    assert "Food: 11 " in screen and "· ██████████ :" in screen

    snake.edit(("eaten + 10\n", "eaten + + 100\n"), ("Food: %d", "Score: %d"))
    line = snake.source[: snake.source.index("+ + 100")].count("\n") + 1
    assert "Food: 11 " in tmux.wait_for(f"main.lua:{line}:")

    snake.edit(("+ + 100", "+ 100"), ("snake[1].x == 12", "snake[1].x == 16"))
    screen = wait_for_head(tmux, "right", (16, 12))
    assert "Score: 111 " in screen and "main.lua:" not in screen


def test_an_error_in_a_rule_pauses_the_game_until_it_is_fixed(tmux):
    snake = Snake(tmux, halt("snake[1].x == 7"), (RANDOM_FOOD, "vec2(1, 1)"))
    snake.start()
    wait_for_head(tmux, "right", (7, 12))
    snake.edit(("snake[1].x == 7", "snake[1].x == nowhere.x"))
    tmux.wait_for("nowhere")
    snake.edit(("nowhere.x", "9"))
    assert "nowhere" not in wait_for_head(tmux, "right", (9, 12))


def test_the_title_fits_any_terminal(tmux):
    snake = Snake(tmux, halt("true"))
    for size, walls in [((60, 20), (60, 20)), ((35, 11), (34, 11)), ((150, 50), (98, 30))]:
        tmux.resize(*size)
        box = re.compile(
            f"╭─{{{walls[0] - 2}}}╮\n( *│.{{{walls[0] - 2}}}│\n){{{walls[1] - 2}}} *╰.{{{walls[0] - 2}}}╯"
        )
        assert "SNAKE" in tmux.wait_until(box.search)
    tmux.resize(20, 5)
    tmux.wait_for("Needs 34x11")
    tmux.resize(40, 12)
    tmux.wait_for("SNAKE")
    assert head(snake.start(), "right") == (5, 6)


def test_a_round_keeps_its_board_through_a_resize(tmux):
    Snake(tmux, halt("#turns == 0"), (RANDOM_FOOD, "vec2(1, 1)")).start()
    tmux.keys("Up")
    before = wait_for_head(tmux, "up", (5, 11))
    tmux.resize(50, 15)
    tmux.wait_for("Needs 80x24")
    tmux.resize(100, 30)
    centred = [""] * 3 + [" " * 10 + line for line in before.splitlines()] + [""] * 3
    tmux.wait_until(lambda screen: screen.splitlines() == centred)


def test_it_plays_in_a_window_too(game, x):
    game.start(SOURCE.replace(*FAST).encode(), "--window", headless=False)
    x.focused("Snake")
    eventually(lambda: x.pixel(285, 185), (0x87, 0xE0, 0x70))  # the S of the logo
    x.tap("Return")
    # It ends with its head, in gold, against the right wall.
    eventually(lambda: x.pixel(771, 241), (0xFF, 0xD7, 0x5F))


def follow(steps):
    """The main.lua of a reader who has followed those steps of the tutorial."""
    source = steps[0]
    for step in steps[1:]:
        for paragraph in step.split("\n\n"):
            callback = re.match(r"function game\.\w+", paragraph)
            if not callback:
                source = source.replace("function game.update", f"{paragraph}\n\nfunction game.update")
            elif old := re.search(f"^{callback[0]}.*?^end$", source, re.DOTALL | re.MULTILINE):
                source = source.replace(old[0], paragraph)
            else:
                source = source.removesuffix("return game") + f"{paragraph}\n\nreturn game"
    return source + "\n"


def test_the_tutorial_has_only_the_examples_lines_and_ends_with_all_of_it():
    for step in STEPS:
        lines = iter(SOURCE.splitlines())
        assert [line for line in step.splitlines() if line not in lines] == []
    assert follow(STEPS) == SOURCE


def test_a_reader_can_follow_the_tutorial_without_leaving_the_game(tmux):
    def save(count, *edits):
        source = follow(STEPS[:count]).replace(*FAST).replace("Esc quits", f"step {count}")
        for old, new in edits:
            source = source.replace(old, new)
        tmux.folder.write("main.lua", source.encode())
        if count == 1:
            tmux.molt("run", tmux.folder.path)
        tmux.wait_for(f"step {count}" if count not in (3, 5) else "F6")

    def restart_task():
        tmux.keys("F6")
        tmux.wait_until(lambda screen: "F6" not in screen)

    untitled = ('local screen = "title"', 'local screen = "none"')  # until the task runs
    save(1, untitled)
    save(2, untitled)
    tmux.wait_for("SNAKE")

    save(3, halt("snake[1].x == 9"))
    restart_task()
    tmux.keys("Enter")
    wait_for_head(tmux, "right", (9, 12))

    save(4, halt("#turns == 0"))
    tmux.keys("Up")
    wait_for_head(tmux, "up", (9, 11))

    save(5)
    restart_task()
    tmux.wait_for("SNAKE")
    tmux.keys("Enter")
    tmux.wait_for("GAME OVER")


@pytest.mark.parametrize("count", range(1, len(STEPS) + 1))
def test_each_step_of_the_tutorial_runs_from_a_fresh_start(game, count):
    game.write("main.lua", follow(STEPS[:count]).encode())
    game.write(
        "tests/play.lua",
        """
        local t = ...
        for _, key in ipairs({ "space", "enter", "up", "space", "space", "space" }) do
          t:press(key)
          t:step(15)
          print((molt.term.text():gsub("· ", ""))) -- a test keeps only so much output
        end
        """,
    )
    result = game.molt("test", game.path, "--verbose")
    assert result.returncode == 0, result.stdout + result.stderr
    signs = ["Esc quits", "SNAKE", "Food: ", EYES["up"], "GAME OVER"]
    assert [sign for sign in signs if sign in result.stdout] == signs[:count]
