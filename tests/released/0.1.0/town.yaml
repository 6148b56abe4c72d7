name: Town
seed: 7
map: {width: 420, height: 360, origin: {lat: 45, lon: 9}}
terrain: [hills, {use: river, width: 30}]
density: {use: centres, centres: [{at: [-40, -100]}], radius: 150}
roads: {use: lsystem, regularity: 0.7, block_size: 70}
lots: parcels
buildings: massing
renderers: [tables]
