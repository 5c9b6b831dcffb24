// Importing this entry defines the element <mpiconf-wizard>.
export {};
