"""Writing a graph for Cytoscape and the like."""

import re
from io import BytesIO
from typing import TYPE_CHECKING

from propagene.files import StrPath, write_bytes

if TYPE_CHECKING:
    import networkx as nx

_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def write_graphml(graph: nx.Graph, out: StrPath | None) -> None:
    """Write to a file, or to standard output."""
    import networkx as nx

    buffer = BytesIO()
    nx.write_graphml(graph, buffer, named_key_ids=True)
    write_bytes([_NOT_XML.sub(b" ", buffer.getvalue())], out)
