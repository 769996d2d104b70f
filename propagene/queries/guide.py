"""What Neo4j Browser shows of ours: a style, and a guide made from the saved queries."""

from importlib.resources import files

from propagene.files import StrPath
from propagene.queries.catalogue import DEFAULTS, EXPLORING, cypher, saved_query
from propagene.server.private import PrivateServer


def example_parameters() -> str:
    """Give the Browser command that sets the parameters of the guide to examples from the data."""
    names = ", ".join(["protein", "name", "term", "cluster", *DEFAULTS])
    defaults = "".join(f", {value} AS {name}" for name, value in DEFAULTS.items())
    return f"param [{{{names}}}] => {{\n{cypher('read/examples').strip()}{defaults}\n}}"


def browser_pages() -> dict[str, str]:
    """Give the guide and the style sheet, by file name."""
    from jinja2 import Template

    folder = files(__package__) / "browser"
    template = Template((folder / "guide.html").read_text("utf-8"), autoescape=True)
    return {
        "guide.html": template.render(
            queries=list(map(saved_query, EXPLORING)), examples=example_parameters()
        ),
        "style.grass": (folder / "style.grass").read_text("utf-8"),
    }


def query_files() -> dict[str, str]:
    """Give the exploring queries by file name, as Browser imports favourites."""
    return {f"{name}.cypher": cypher(f"explore/{name}") for name in EXPLORING}


def private_server(project: StrPath | None = None) -> PrivateServer:
    """Return a project's server, which serves these pages with its Browser."""
    return PrivateServer(project, browser_pages, example_parameters())
