"""Imports run one way, and the command and the page use the library as any program would."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import score2048

SOURCE = Path(score2048.__file__).parent
# Each may import only those before it.
LAYERS = (
    *("_errors", "_scoring", "_record", "_media", "_vision", "_timeline", "_pipeline"),
    *("_games", "_batch", "_collection", "_contest", "_views", "_web", "_cli", "__main__"),
)
UPWARD = {("_pipeline", "_views.previews")}  # a preview is drawn while the picture is still in memory
# What only they need: the page's uploads, the workers' environment, the kinds of files, and arguments as a board.
FOR_THE_PAGE, FOR_THE_COMMAND = {"_media.dropped"}, {"_batch.pool", "_media.kinds", "_record.typed_board"}


def name_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(path): path for path in SOURCE.rglob("*.py") if path != SOURCE / "__init__.py"}


def imports_in(path):
    """The private modules that it names anywhere, even in a function or only for type checking."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = getattr(node, "module", "")
            for alias in node.names:
                names = (each.removeprefix("score2048.") for each in (f"{start}.{alias.name}", start, alias.name))
                yield from [name for name in names if name in MODULES][:1]


IMPORTS = {name: set(imports_in(path)) for name, path in MODULES.items()}


def layer_of(name):
    return LAYERS.index(name.partition(".")[0])


def used_below_the_views(layer):
    used = (each for name, imported in IMPORTS.items() if name.startswith(layer) for each in imported)
    return {each for each in used if layer_of(each) < layer_of("_views")}


def test_no_modules_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(MODULES)


def test_imports_run_one_way():
    pairs = {(name, each) for name, imported in IMPORTS.items() for each in imported}
    assert {(name, each) for name, each in pairs if layer_of(each) > layer_of(name)} == UPWARD


def test_the_page_uses_the_public_library_and_the_views():
    assert used_below_the_views("_web") == FOR_THE_PAGE


def test_the_command_uses_the_public_library_and_the_views():
    assert used_below_the_views("_cli") == FOR_THE_COMMAND
