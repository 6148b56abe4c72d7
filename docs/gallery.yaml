# The ground that every picture in the gallery shares.
seed: 7
map: {width: 4000, height: 4000}
terrain: [hills, coast, river]
density: {use: centres, count: 2, radius: 1100}
lots: parcels
buildings: massing
measures: streets
validators: [euler, crossings, coverage, lots, grade]
renderers: {use: png, size: 900, legend: false}
