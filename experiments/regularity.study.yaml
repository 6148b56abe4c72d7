# Does a more regular L-system make a better connected city, with fewer dead ends?
base:
  map: {width: 4000, height: 4000}
  terrain: flat
  density: {use: centres, count: 1, radius: 1200}
  roads: lsystem
  lots: []
  buildings: []
  measures: streets
  validators: [euler, crossings]
seeds: 20
vary:
  roads.regularity: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
reference: [references/portland.json, references/porto.json, references/reisterstown.json]
