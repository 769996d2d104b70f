CREATE INDEX propagene_term IF NOT EXISTS FOR (term:GOTerm) ON term.id
