"""What people are told outside the room: on the home page, by push, and in their messenger."""
