"""scripts/lib/tidy.py checks several sources as one text."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "scripts" / "lib"))
from tidy import run_tidy
from tidy_groups import groups_of

SETTINGS = "Checks: -*,misc-unused-using-decls,clang-analyzer-core.*\nWarningsAsErrors: '*'\n"


def commands(folder, *texts):
    (folder / ".clang-tidy").write_text(SETTINGS)
    for number, text in enumerate(texts):
        file = folder / f"{number}.cpp"
        file.write_text(text)
        arguments = ["c++", "-o", f"{number}.o", "-c", str(file)]
        yield {"directory": str(folder), "file": str(file), "arguments": arguments}


def test_checks_that_look_only_at_the_main_file_see_every_source_of_a_group(tmp_path):
    faults = "namespace a { int b; }\nusing a::b;\nint f(int x) { int zero = 0; return x / zero; }\n"
    group = list(commands(tmp_path, "int one();\n", "int two();\n", faults))
    assert run_tidy(group[:2], []).returncode == 0
    said = run_tidy(group, [])
    assert said.returncode != 0
    assert "misc-unused-using-decls" in said.stdout
    assert "core.DivideZero" in said.stdout


def test_sources_that_share_a_private_name_are_kept_apart(tmp_path):
    texts = [
        f"namespace {{\nconstexpr int {name} = 1;\n}} // namespace\n" for name in ("most", "most", "least")
    ]
    groups = groups_of(list(commands(tmp_path, *texts)))
    assert [[Path(each["file"]).stem for each in group] for group in groups] == [["0", "2"], ["1"]]
