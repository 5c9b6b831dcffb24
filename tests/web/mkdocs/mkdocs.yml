site_name: Cluster guide
theme:
  name: material
  font: false
  palette:
    scheme: slate
extra_javascript:
  - path: mpiconf/mpiconf-wizard.js
    type: module
