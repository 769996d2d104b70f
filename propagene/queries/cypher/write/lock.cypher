// The uniqueness constraint makes any other transaction wait here until this one has ended.
CREATE (lock:PropageneLock {id: 0})
WITH lock
DELETE lock
