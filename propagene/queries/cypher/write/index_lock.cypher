CREATE CONSTRAINT propagene_lock IF NOT EXISTS FOR (lock:PropageneLock) REQUIRE lock.id IS UNIQUE
