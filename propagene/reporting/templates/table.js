const asText = jQuery.fn.dataTable.render.text();
const titles = {
  protein: "Protein", protein_name: "Name", aspect: "Aspect", term: "Term", term_name: "Term name",
  score: "Score", evidence: "Main evidence",
};
const table = jQuery("#table").DataTable({
  data: records(JSON.parse(document.getElementById("rows").textContent)),
  columns: Object.entries(titles).map(([data, title]) =>
    data === "score" ? { data, title, render: (score, use) => use === "display" ? score.toPrecision(3) : score }
      : { data, title, type: "string", render: asText }),
  order: [[5, "desc"]],
  pageLength: 25,
  layout: { topStart: "search", topEnd: "pageLength" },
});

function open(row) {
  jQuery("#table tr.open").removeClass("open");
  jQuery(row.node()).addClass("open");
  showCard(row.data().protein, row.data().term);
}

table.on("click", "tbody tr", (event) => {
  const row = table.row(event.currentTarget);
  if (row.data()) open(row);
});
if (table.data().any()) open(table.row(":eq(0)"));
