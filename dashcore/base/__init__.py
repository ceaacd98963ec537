"""What every layer needs: errors, limits, arrays, caching, progress, parallel work and places."""
