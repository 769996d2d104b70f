RETURN true AS alive
