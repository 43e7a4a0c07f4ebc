//! What a script or a history may hold and do.
