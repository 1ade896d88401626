//! 2D collision for games.
