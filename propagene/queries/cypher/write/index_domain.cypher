CREATE INDEX propagene_domain IF NOT EXISTS FOR (domain:Domain) ON domain.id
