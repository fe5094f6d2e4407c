"""What one caller, and all together, may cost the server: connections, bodies, open requests and rates."""
