"""`deadbutton bench`, which starts its own servers on loopback and drives them over real HTTP and WebSockets."""
