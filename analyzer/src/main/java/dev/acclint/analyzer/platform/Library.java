package dev.acclint.analyzer.platform;

import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What routines do whose bodies are not in the project.
 *
 * @param added the user's own entries, which come first
 */
public record Library(Map<String, Routine> added) {
  public static final Library STANDARD = new Library(Map.of());

  /** What a routine does with one argument. */
  public enum Use {
    IN,
    OUT,
    INOUT,
    /** It looks at no values, or only at those of a scalar that does not matter. */
    NONE
  }

  /**
   * Arguments past the list are not known.
   *
   * @param stops whether it ends the program
   * @param waits whether it returns only when all queues are done
   */
  public record Routine(List<Use> arguments, boolean stops, boolean waits) {
    public static final String WORDS = "in, out, inout, - (one for each argument), stops, waits";

    public static Optional<Routine> parse(String text) {
      List<Use> uses = new ArrayList<>();
      List<String> words = List.of(Text.lower(text).replace(',', ' ').strip().split(" ", -1));
      for (String word : words) {
        switch (word) {
          case "in" -> uses.add(Use.IN);
          case "out" -> uses.add(Use.OUT);
          case "inout" -> uses.add(Use.INOUT);
          case "-" -> uses.add(Use.NONE);
          case "stops", "waits", "" -> {}
          default -> {
            return Optional.empty();
          }
        }
      }
      return Optional.of(new Routine(uses, words.contains("stops"), words.contains("waits")));
    }
  }

  /**
   * A `?` stands for the type letter of BLAS and LAPACK. A common word has its module before it.
   */
  private static final String TABLE =
      """
      names | effects | source
      exit abort | stops | C, and an extension of gfortran and NVIDIA's compiler
      mpi_abort | stops | MPI 4.1
      abor1 abor1fl mpl_abort | stops | ECMWF's fiat
      mpl_send | in | ECMWF's fiat
      mpl_recv | out | ECMWF's fiat
      mo_exception:finish | stops | ICON's libfortran-support
      shr_sys_abort shr_abort_abort | stops | CESM's shared code
      random_number cpu_time system_clock | out | Fortran 2018
      mpi_send mpi_isend mpi_ssend mpi_issend mpi_bsend mpi_rsend | in - - - - - | MPI 4.1
      mpi_recv mpi_irecv | out - - - - - | MPI 4.1
      mpi_bcast mpi_ibcast | out - - - - | MPI 4.1; only the root reads
      mpi_sendrecv | in - - - - out - - - - | MPI 4.1
      mpi_sendrecv_replace | inout - - - - - - | MPI 4.1
      mpi_reduce mpi_allreduce mpi_iallreduce mpi_ireduce mpi_scan mpi_exscan mpi_reduce_scatter | in out - - - | MPI 4.1
      mpi_gather mpi_allgather mpi_scatter mpi_alltoall mpi_ialltoall mpi_gatherv mpi_allgatherv | in - - out - - | MPI 4.1
      mpi_alltoallv mpi_alltoallw mpi_ialltoallv mpi_scatterv | in - - - out - - | MPI 4.1
      mpi_file_write mpi_file_write_all | - in - - | MPI 4.1
      mpi_file_read mpi_file_read_all | - out - - | MPI 4.1
      mpi_file_write_at mpi_file_write_at_all | - - in - - | MPI 4.1
      mpi_file_read_at mpi_file_read_at_all | - - out - - | MPI 4.1
      nf90_put_var nf90mpi_put_var nf90mpi_put_var_all | - - in | NetCDF-Fortran and PnetCDF
      nf90_get_var nf90mpi_get_var nf90mpi_get_var_all | - - out | NetCDF-Fortran and PnetCDF
      h5dwrite_f h5awrite_f | - - in | HDF5
      h5dread_f h5aread_f | - - out | HDF5
      ?copy | - in - out - | reference BLAS
      ?swap | - inout - inout - | reference BLAS
      ?scal zdscal csscal | - - inout - | reference BLAS
      ?axpy | - - in - inout - | reference BLAS
      ?dot ?dotc ?dotu | - in - in - | reference BLAS
      ?nrm2 ?asum dznrm2 | - in - | reference BLAS
      ?gemv | - - - - in - in - - out - | reference BLAS; y is read unless beta is 0
      ?gemm | - - - - - - in - in - - out - | reference BLAS; C is read unless beta is 0
      ?ger ?gerc ?geru | - - - in - in - inout - | reference BLAS
      ?gesv | - - inout - out inout - | LAPACK
      ?getrf | - - inout - out | LAPACK
      ?potrf | - - inout - | LAPACK
      dfftw_execute_dft dfftw_execute_dft_r2c dfftw_execute_dft_c2r dfftw_execute_r2r | - in out | FFTW 3
      sfftw_execute_dft sfftw_execute_dft_r2c sfftw_execute_dft_c2r sfftw_execute_r2r | - in out | FFTW 3
      fftw_execute_dft fftw_execute_dft_r2c fftw_execute_dft_c2r fftw_execute_r2r | - in out | FFTW 3
      cudadevicesynchronize cudastreamsynchronize cudaeventsynchronize cudathreadsynchronize cudastreamwaitevent | waits | CUDA's run-time library; a stream may be any queue's
      hipdevicesynchronize hipstreamsynchronize hipeventsynchronize | waits | HIP's run-time library
      """;

  private static final Lazy<Map<String, Routine>> KNOWN = new Lazy<>(Library::read);

  /** The routine that a name means in a scope. */
  public @Nullable Routine routine(String name, Scope user) {
    Routine found = routine(name);
    for (Scope scope = user;
        found == null && scope != null && TABLE.contains(":" + name + " ");
        scope = scope.enclosing().orElse(null)) {
      found =
          scope.missingModules().stream()
              .map(module -> routine(module + ":" + name))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
    }
    return found;
  }

  private @Nullable Routine routine(String name) {
    Routine own = added.get(name);
    return own != null ? own : KNOWN.get().get(name);
  }

  private static Map<String, Routine> read() {
    Map<String, Routine> routines = new HashMap<>();
    for (List<String> row : Facts.rows(TABLE)) {
      Routine routine = Routine.parse(row.get(1)).orElseThrow();
      for (String name : row.get(0).split(" ", -1)) {
        for (char letter : (name.charAt(0) == '?' ? "sdcz" : "?").toCharArray()) {
          routines.put(name.replace('?', letter), routine);
        }
      }
    }
    return routines;
  }
}
