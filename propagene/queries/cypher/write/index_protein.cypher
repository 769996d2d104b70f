// Indexes and not constraints, which would bind other people's nodes of the same labels too.
CREATE INDEX propagene_protein IF NOT EXISTS FOR (protein:Protein) ON protein.id
