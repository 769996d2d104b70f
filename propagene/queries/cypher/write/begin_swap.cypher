// A commit shows bit by bit, so readers wait for the lock while this node exists.
CREATE (:PropageneSwap:PropageneHidden)
