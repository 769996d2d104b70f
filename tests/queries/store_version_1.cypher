// A store as format version 1 writes it. Never edit this: every later release must open it.
CREATE
  (:Dataset:Propagene {
    id: '0123456789abcdef', format_version: 1, loaded: '2027-01-01T00:00:00+00:00',
    sources: ['a.tsv'], checksums: ['00ff'], settings: '{"min_score": 0.4}', taxon: '4932',
    synthetic: false, ontology_release: '2024-01-01',
    reports: '[{"name": "a.tsv", "role": "interactions", "format": "table", "sha256": "00ff", "n_read": 2, "n_kept": 1, "dropped": {"repeated": 1}, "repaired": {}, "n_proteins": 2, "n_in_network": 2}]'
  }),
  (a:Protein:Propagene {
    id: 'A', name: 'Alpha', aliases: ['P12345'], sequence: 'MKV', locations: ['Nucleus'],
    in_network: true, embedding: $embedding
  }),
  (b:Protein:Propagene {id: 'B', name: 'B', unnamed: true, in_network: true}),
  (root:GOTerm:Propagene {id: 'GO:1', name: 'root', aspect: 'BP'}),
  (growth:GOTerm:Propagene {id: 'GO:2', name: 'growth', aspect: 'BP', alt_ids: ['GO:20']}),
  (growth)-[:IS_A]->(root),
  (a)-[:INTERACTS_WITH {score: 0.5, source: 'a.tsv', descriptions: ['two hybrid']}]->(b),
  (a)-[:SIMILAR_TO {bit_score: 41.25}]->(b),
  (a)-[:HAS_DOMAIN]->(:Domain:Propagene {id: 'PF1', name: 'kinase'}),
  (a)-[:MEMBER_OF]->(:Complex:Propagene {id: 'X', name: 'a complex'}),
  (b)-[:ANNOTATED_WITH {evidence: 'IDA', negated: false, date: '20200101'}]->(growth),
  (:Run:Propagene {
    id: 'r1', run: 'r1', kind: 'predictions', method: 'ensemble', parameters: '{"seed": 0}',
    created: '2027-01-01T00:01:00+00:00', probabilistic: true, n_proteins: 1, n_rows: 1,
    terms: ['GO:1', 'GO:2'], shares: ['share_prior'], score_type: 'float32'
  }),
  (:Scores:Propagene {run: 'r1', protein: 'A', aspect: 'BP', order: 0, n: 1, candidates: $candidates}),
  (:Scores:Propagene {run: 'r1', protein: 'B', aspect: 'BP', order: 1, reason: 'no evidence', position: 0}),
  (a)-[:PREDICTED {run: 'r1', score: 0.75, evidence: 'interactions', known: false, position: 0}]->(growth),
  (:Run:Propagene {
    id: 'r2', run: 'r2', kind: 'clusters', method: 'funpred', parameters: '{}',
    created: '2027-01-01T00:02:00+00:00', n_proteins: 1, n_rows: 1
  }),
  (a)-[:IN_CLUSTER]->(:Cluster:Propagene {run: 'r2', id: '1', name: 'growth', size: 1})
