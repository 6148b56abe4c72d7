# How many centres can a city have before Clark's law of density stops describing it?
base:
  map: {width: 6000, height: 6000}
  terrain: flat
  density: {use: centres, radius: 800}
seeds: 20
vary:
  density.count: [1, 2, 3, 4, 6, 8]
