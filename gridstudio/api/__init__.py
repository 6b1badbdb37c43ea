"""What `import gridstudio` offers."""
