CREATE INDEX propagene_scores IF NOT EXISTS FOR (scores:Scores) ON scores.protein
