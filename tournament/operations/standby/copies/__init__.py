"""The copying itself, which Litestream does for SQLite, and streaming replication for PostgreSQL."""
