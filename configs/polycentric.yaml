# Five towns that highways have joined into one region, with the zoning shown.
name: polycentric
seed: 1
map: {width: 6400, height: 6400}
terrain: flat
density: {use: centres, count: 5, radius: 800}
roads: {use: lsystem, regularity: 0.65, block_size: 90}
renderers: [{use: png, zoning: true}, tables]
