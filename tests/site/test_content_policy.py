def test_data_may_load_nothing_and_a_page_only_what_is_the_servers(db, client):
    assert client.get("/api/v1/status")["Content-Security-Policy"] == "default-src 'none'; frame-ancestors 'self'"
    assert "default-src 'self'" in client.get("/login")["Content-Security-Policy"]
