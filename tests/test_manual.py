"""The README and docs/ against the product: their links, their snippets and the calls that they name."""

import re

import pytest
from harness import ROOT

PAGES = {page: page.read_text() for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
# The tutorial's steps have tests of their own.
SNIPPETS = {
    f"{page.stem}-{number}": code
    for page, text in PAGES.items()
    for number, code in enumerate(re.findall(r"```lua\n(.*?)```", text, re.S), 1)
    if page.stem != "snake"
}
GAMES = [
    name
    for name, code in SNIPPETS.items()
    if re.search(r"^return (game$|\{)", code, re.M) and not re.search(r'\.(wav|wgsl)"', code)
]
MODULES = "gfx3d|gfx|gpu|input|audio|world|term|physics3d|physics|save|files|window"


def prose(text):
    return re.sub(r"```.*?```", "", text, flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(PAGES[page]), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(text)):
            file, _, anchor = link.partition("#")
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_readme_lists_every_page():
    listed = PAGES[ROOT / "README.md"]
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in listed] == []


def test_snippets_compile_and_every_call_that_is_named_exists(game):
    calls = {
        "molt." + name.removeprefix("molt.")
        for page, text in PAGES.items()
        if page.parent.name != "rpg-maker" and page.stem != "embedding"
        for name in re.findall(rf"(?<![\w./-])((?:molt\.)?(?:{MODULES})\.\w+|molt\.\w+(?:\.\w+)?)[(`]", text)
        if not re.search(r"\.(md|lua|h|cpp|ts)$|^molt\.(app|bridge|[A-Z])", name)
    }
    assert len(calls) > 100
    checks = [f"if not {call} then print('{call}') end" for call in sorted(calls)]
    checks += [f"assert(loadfile('{name}.lua'))" for name in SNIPPETS]
    files = {f"{name}.lua": code for name, code in SNIPPETS.items()}
    assert game.output("\n".join(checks), files=files) == []


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_that_needs_no_other_file_runs(game, name):
    game.output(SNIPPETS[name], frames=3)


def test_the_effect_inverts(game):
    (shader,) = re.findall(r"```wgsl\n(.*?)```", PAGES[ROOT / "docs/effects.md"], re.S)
    main = """
        return { width = 8, height = 8, draw = function()
          molt.gfx.clear(0xff4000)
          molt.gfx.screen_effect(molt.gpu.shader("invert.wgsl"), { amount = 1 })
        end }
        """
    assert game.capture(main, files={"invert.wgsl": shader}).getpixel((4, 4)) == (0, 0xBF, 0xFF)
