MATCH (:PropageneHidden)-[link]->()
CALL (link) { DELETE link } IN TRANSACTIONS OF 50000 ROWS
