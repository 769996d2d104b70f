CREATE INDEX propagene_complex IF NOT EXISTS FOR (complex:Complex) ON complex.id
