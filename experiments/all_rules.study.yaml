# Every growth rule at its defaults, on one ground, beside ten real cities.
base:
  map: {width: 4000, height: 4000}
  terrain: {use: river, width: 90}
  density: {use: centres, count: 2, radius: 1100}
  lots: []
  buildings: []
  measures: [streets, blocks]
  validators: [euler, crossings]
seeds: 20
vary:
  roads: [grid, lsystem, tensor, leaf, colonize, settlement, subdivision, [least_cost, subdivision]]
reference:
  - references/campo_grande.json
  - references/las_palmas.json
  - references/london.json
  - references/monaco.json
  - references/paris.json
  - references/portland.json
  - references/porto.json
  - references/porto_alegre.json
  - references/reisterstown.json
  - references/washington_dc.json
