"""The docs' links and paths lead somewhere, and their recipes load."""

import re
from pathlib import Path

import pytest

from glade.glade_addon.recipe import load_recipe

REPOSITORY = Path(__file__).resolve().parents[2]
PAGES = sorted([*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/**/*.md")])
SOURCES = "assets benchmarks glade_addon glade_player launcher node_groups tests tools"
TEXT = {".py", ".js", ".html", ".gd", ".toml"}


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link."""
    found = re.findall(r"\]\(([^):#\s]*)(?:#([^)\s]+))?\)", re.sub("`[^`]*`", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def broken_links(page):
    return [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_broken(page):
    assert not broken_links(page)


def test_a_missing_file_or_heading_counts_as_broken(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# It's `here`\n[a](#its-here) [b](a.md#no) ![c](c.jpg) [d](https://d.test)")
    assert broken_links(page) == [("a.md", "no"), ("c.jpg", "")]


def test_a_link_leads_to_every_page_and_picture():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert not {file for file in REPOSITORY.glob("docs/**/[!.]*.*") if file not in linked}


def test_the_pages_that_the_code_names_exist():
    files = [f for name in SOURCES.split() for f in (REPOSITORY / name).rglob("*")]
    texts = [file.read_text(encoding="utf-8") for file in files if file.suffix in TEXT]
    named = {path for text in texts for path in re.findall(r"(?<!/)\bdocs/[\w/-]+\.\w+", text)}
    assert named
    assert not {path for path in named if not (REPOSITORY / path).exists()}


def test_every_recipe_in_the_manual_and_the_reference_loads(tmp_path):
    # A developer's page may show a recipe for a kind that it adds.
    texts = [page.read_text("utf-8") for page in PAGES if page.parent.name != "developing"]
    recipes = [found for text in texts for found in re.findall(r"(?s)```toml\n(.*?)```", text)]
    assert recipes
    for recipe in recipes:
        (tmp_path / "recipe.toml").write_text(recipe, "utf-8")
        load_recipe(tmp_path / "recipe.toml")
