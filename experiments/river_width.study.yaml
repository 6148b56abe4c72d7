# How fast do bridges become rarer as a river widens, and does the city stay in one piece?
base:
  map: {width: 4000, height: 4000}
  terrain: river
  density: {use: centres, count: 2, radius: 1300}
  lots: []
  buildings: []
  measures: streets
  validators: [euler, crossings]
seeds: 20
vary:
  terrain.width: [25, 50, 100, 200, 400, 600]
  roads: [lsystem, tensor, subdivision]
