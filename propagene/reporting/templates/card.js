// Users' text reaches the page only through append(), which never reads it as markup.
const cards = JSON.parse(document.getElementById("cards").textContent);
const COLOURS = {
  prior: "#A5ABB6", interactions: "#56B4E9", homologs: "#F4A582", domains: "#7FD1B9", complexes: "#E3A9CA",
};
const SHAPES = { domains: "diamond", complexes: "hexagon" };
let drawing;

function records(columns, protein) {
  const entries = Object.entries(columns);
  return columns.protein.flatMap((id, row) => protein === undefined || id === protein
    ? [Object.fromEntries(entries.map(([name, cells]) => [name, cells[row]]))] : []);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function tableOf(rows) {
  return element("table", { className: "plain" },
    ...rows.map((cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)))));
}

function sharesOf(term) {
  const shares = Object.entries(term).filter(([name]) => name.startsWith("share_"));
  const largest = Math.max(...shares.map(([, share]) => Math.abs(share)));
  if (!(largest > 0)) return [];
  return [element("h4", {}, "Each source's share of the log-odds"), tableOf(shares.map(([name, share]) => {
    const source = name.slice("share_".length), width = 50 * Math.abs(share) / largest;
    const style = `width:${width}%;margin-left:${share < 0 ? 50 - width : 50}%;background:${COLOURS[source] ?? "#F0C75E"}`;
    return [source.replace("_", " "), share.toFixed(2), element("div", { className: "track" }, element("div", { style }))];
  }))];
}

function draw(container, protein, support) {
  const nodes = support.map((row, id) => ({
    id, label: (row.name || row.id).slice(0, 22), color: COLOURS[row.source], shape: SHAPES[row.source] ?? "dot", size: 11,
    x: 160 * Math.sin(2 * Math.PI * (id + 0.5) / support.length),
    y: -115 * Math.cos(2 * Math.PI * (id + 0.5) / support.length),
  }));
  const edges = support.map((row, id) => ({
    from: -1, to: id, color: COLOURS[row.source], width: 1 + 3 * Math.min(row.weight, 1),
    dashes: row.source === "homologs",
  }));
  nodes.push({ id: -1, label: protein.name || protein.protein, shape: "box", color: "#F0C75E", margin: 8, x: 0, y: 0 });
  drawing?.destroy();
  drawing = new vis.Network(container, { nodes, edges }, {
    physics: false, edges: { smooth: false }, interaction: { zoomView: false },
    nodes: { font: { size: 12, face: "system-ui", strokeWidth: 4 } },
  });
}

function showCard(id, termId) {
  const [protein] = records(cards.proteins, id), terms = records(cards.terms, id);
  const term = terms.find((each) => each.term === termId) ?? terms[0];
  const known = records(cards.known, id).map((row) =>
    `${row.negated ? "NOT " : ""}${row.term_name || row.term}${row.evidence && ` (${row.evidence})`}`);
  const facts = [["Also", protein.aliases.slice(0, 6)], ["Partners", [protein.n_partners]],
    ["Domains", protein.domains], ["Complexes", protein.complexes], ["Known", known]];
  const card = document.getElementById("card");
  card.replaceChildren(
    element("h3", {}, `${protein.name} ${protein.protein}`),
    tableOf(facts.filter(([, items]) => items.length).map(([name, items]) => [name, items.join("; ")])),
    element("p", {}, ...terms.map((each) => element("button",
      { className: each === term ? "open" : "", onclick: () => showCard(id, each.term) },
      `${each.aspect} · ${each.term_name || each.term} · ${each.score}`))));
  if (!term) return;
  const support = records(cards.support, id).filter((row) => row.term === term.term);
  const graph = element("div", { className: "graph" });
  card.append(...sharesOf(term));
  if (!support.length) {
    card.append(element("p", {}, `No direct partner, homolog, domain or complex carries ${term.term}.`));
    return;
  }
  card.append(element("h4", {}, `Who carries ${term.term}`), graph,
    tableOf(support.map((row) => [row.source, row.name || row.id, row.weight, row.detail])));
  draw(graph, protein, support);
}
