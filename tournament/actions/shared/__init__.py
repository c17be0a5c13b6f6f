"""Steps that commands of several subjects need."""
