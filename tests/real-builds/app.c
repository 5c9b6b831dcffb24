/* Two ranks that form one job print "rank 0 of 2, sum 3" and "rank 1 of 2, sum 3". */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank, size, term, sum;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    term = rank + 1;
    MPI_Allreduce(&term, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("rank %d of %d, sum %d\n", rank, size, sum);
    return MPI_Finalize();
}
