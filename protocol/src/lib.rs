//! What the server and the players at its tables say to each other.
