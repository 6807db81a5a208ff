"""Price watches. Import from the modules: analysis processes load `reading` alone, and need no store."""
