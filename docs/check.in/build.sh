cd openmpi-5.0.7
./configure --prefix="$HOME/mpi" --with-pmi --with-libevnet=internal
