"""The reader's side of the course: the `lecture-lib` command, their own folder, and their saved notebooks."""
