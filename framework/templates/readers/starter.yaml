plugin_path: build/plugins
roads: {use: import, path: samples/starter.lines}
