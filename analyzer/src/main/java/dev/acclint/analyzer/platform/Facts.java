package dev.acclint.analyzer.platform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What is known of GPUs and compilers, each fact with its source. The tables stand here because
 * opening a resource would add a twentieth to the time of a short run.
 */
final class Facts {
  /**
   * A dash is unknown. A build that names several GPUs gets the first row that fits, so of one
   * architecture the GPU with the least room for a thread comes first.
   *
   * <p>For NVIDIA's, the local and shared bytes and the heap are those of the CUDA Programming
   * Guide, and the threads those of `arch_traits.h` in NVIDIA/cccl. For AMD's, the local bytes are
   * those of LLVM's message "stack frame size exceeds limit (131056)".
   */
  static final String GPUS =
      """
      name      | label          | architectures             | multiprocessors | threads_per_multiprocessor | memory_mib | local_bytes | shared_bytes | heap_bytes | source
      h100      | H100           | cc90                      | 132             | 2048                       | 81559      | 524288      | 49152        | 8388608    | measured on the 80 GB model, driver 580
      gh200     | GH200          | cc90                      | 132             | 2048                       | 96768      | 524288      | 49152        | 8388608    | published output of deviceQuery, for the 96 GB model; not measured
      h200      | H200           | cc90                      | 132             | 2048                       | 143771     | 524288      | 49152        | 8388608    | measured, driver 580
      b200      | B200           | cc100                     | 148             | 2048                       | 182631     | 524288      | 49152        | 8388608    | published device properties of PyTorch; not measured
      a100      | A100           | cc80                      | 108             | 2048                       | 40960      | 524288      | 49152        | 8388608    | NVIDIA's published specification of the 40 GB model; not measured
      a100-80gb | A100 80GB      | cc80                      | 108             | 2048                       | 81051      | 524288      | 49152        | 8388608    | published output of deviceQuery; not measured
      v100      | V100           | cc70                      | 80              | 2048                       | 16384      | 524288      | 49152        | 8388608    | NVIDIA's published specification of the 16 GB model; not measured
      p100      | P100           | cc60                      | 56              | 2048                       | 16384      | 524288      | 49152        | 8388608    | NVIDIA's published specification of the 16 GB model; not measured
      rtx5090   | RTX 5090       | cc120                     | 170             | 1536                       | 32101      | 524288      | 49152        | 8388608    | published output of deviceQuery; not measured
      rtx4090   | RTX 4090       | cc89                      | 128             | 1536                       | 24081      | 524288      | 49152        | 8388608    | published output of deviceQuery; not measured
      l40s      | L40S           | cc89                      | 142             | 1536                       | 45373      | 524288      | 49152        | 8388608    | published output of deviceQuery; not measured
      l4        | L4             | cc89                      | 58              | 1536                       | 22518      | 524288      | 49152        | 8388608    | published output of deviceQuery; not measured
      rtx3090   | RTX 3090       | cc86                      | 82              | 1536                       | 24238      | 524288      | 49152        | 8388608    | published output of deviceQuery; not measured
      a10       | A10            | cc86                      | 72              | 1536                       | 22516      | 524288      | 49152        | 8388608    | published output of deviceQuery; not measured
      a40       | A40            | cc86                      | 84              | 1536                       | 45416      | 524288      | 49152        | 8388608    | published device properties of PyTorch; not measured
      t4        | T4             | cc75                      | 40              | 1024                       | 14918      | 524288      | 49152        | 8388608    | published output of deviceQuery; not measured
      k80       | K80            | cc37 cc35                 | 13              | 2048                       | 12288      | 524288      | 49152        | 8388608    | NVIDIA's published specification, for one of the board's two GPUs; not measured
      m2090     | M2090          | cc20                      | 16              | 1536                       | 6144       | 524288      | 49152        | 8388608    | NVIDIA's published specification; not measured
      mi250x    | MI250X         | gfx90a                    | 110             | 2048                       | 65536      | 131056      | 65536        | -          | ROCm's "GPU hardware specifications", for one of the two dies; the threads from XLA's mi200.txtpb; not measured
      mi300a    | MI300A         | gfx942                    | 228             | 2048                       | 131072     | 131056      | 65536        | -          | ROCm's "GPU hardware specifications"; the threads from published output of rocminfo; not measured
      max1550   | Intel Max 1550 | spir64-pvc spir64-12.60.7 | 64              | -                          | 65536      | -           | 131072       | -          | published device properties of PyTorch, for one of the two stacks; its Xe cores are those of the Max 1100; not measured
      max1100   | Intel Max 1100 | spir64-pvc spir64-12.60.7 | 56              | -                          | 49136      | -           | 131072       | -          | published device properties of PyTorch; not measured
      """;

  static final String COMPILERS =
      """
      feature                            | family   | first | last  | support | source
      optional_in_routine                | nvidia   | 0     | 16.5  | rejects | NVIDIA developer forum, "Routine call with Derived Type" (PGI 16.5)
      optional_in_routine                | nvidia   | 22.1  | 999   | accepts | current production codes rely on it; the version that added it is not known
      optional_in_routine                | gfortran | 12    | 999   | accepts | compiled and run with gfortran 12.2
      array_reduction                    | nvidia   | 0     | 21.10 | rejects | NVIDIA's notes for 21.11, which added array reductions
      array_reduction                    | nvidia   | 21.11 | 22.3  | faulty  | NVIDIA developer forum, "Problem with acc array reduction" (22.3); the fixing versions are not known
      array_reduction                    | nvidia   | 22.4  | 999   | accepts | no fault is on record after 22.3
      array_reduction                    | gfortran | 0     | 12    | rejects | gfortran 12.2 refuses to compile it
      constant_array_in_region           | gfortran | 12    | 12    | faulty  | run with gfortran 12.2: the region copies it back to read-only memory
      update_of_declared                 | gfortran | 12    | 12    | faulty  | run with gfortran 12.2: it calls the library with no variable
      large_gang_private                 | gfortran | 12    | 999   | rejects | run with gfortran 12.2: "uses too much shared data"
      exit_from_seq_loop                 | gfortran | 0     | 999   | rejects | gfortran 12.2: "EXIT statement terminating !$ACC LOOP loop"
      short_end                          | gfortran | 0     | 12    | rejects | gfortran 12.2: "Unexpected !$ACC END PARALLEL statement"
      short_end                          | cray     | 0     | 999   | rejects | public commits that correct it for Cray's compiler; not checked here
      device_io                          | nvidia   | 0     | 999   | rejects | NVIDIA's compiler supports only list-directed output to the screen in device code; not checked here
      implied_scalars_under_default_none | nvidia   | 0     | 999   | accepts | production codes that are built with it leave scalars out
      implied_scalars_under_default_none | gfortran | 0     | 999   | rejects | gfortran 12.2: "not specified in enclosing OpenACC 'parallel' construct"
      implied_scalars_under_default_none | cray     | 0     | 999   | rejects | public commits that add scalars for Cray's compiler; not checked here
      noncontiguous_data                 | gfortran | 0     | 999   | rejects | gfortran maps a section as one block of memory
      polymorphic_call                   | nvidia   | 0     | 999   | rejects | NVIDIA's compiler has no dynamic dispatch in device code; not checked here
      dynamic_deviceptr                  | gfortran | 0     | 999   | rejects | gfortran 12.2: "POINTER object in MAP clause"
      repeated_name                      | gfortran | 0     | 999   | rejects | gfortran 12.2: "present on multiple clauses"
      repeated_name                      | flang    | 0     | 999   | rejects | flang 22: "appears in more than one data-sharing clause"
      repeated_name                      | nvidia   | 0     | 999   | accepts | production codes that are built with it repeat names
      loose_nest                         | gfortran | 0     | 999   | rejects | gfortran 12.2: "not enough DO loops for collapsed !$ACC LOOP"
      loose_nest                         | nvidia   | 0     | 999   | accepts | production codes that are built with it have such nests
      directive_out_of_order             | gfortran | 0     | 999   | rejects | gfortran 12.2: "Unexpected !$ACC DECLARE statement"
      directive_out_of_order             | flang    | 0     | 999   | rejects | flang 22: "misplaced declaration in the execution part"
      harmless_repeat                    | gfortran | 0     | 999   | rejects | gfortran 12.2: "Duplicated 'finalize' clause"
      harmless_repeat                    | flang    | 0     | 999   | accepts | compiled with flang 22
      harmless_repeat                    | nvidia   | 0     | 999   | accepts | production codes that are built with it repeat names
      name_in_two_data_clauses           | gfortran | 0     | 999   | rejects | gfortran 12.2: "present on multiple clauses"
      auto_with_independent              | gfortran | 0     | 999   | accepts | compiled with gfortran 12.2
      auto_with_independent              | flang    | 0     | 999   | rejects | flang 22: "INDEPENDENT and AUTO clauses are mutually exclusive"
      declare_elsewhere                  | gfortran | 0     | 999   | rejects | gfortran 12.2: "Variable is USE-associated with !$ACC DECLARE"
      declare_of_part                    | gfortran | 0     | 999   | rejects | gfortran 12.2: "Array sections: 'a' not allowed in !$ACC DECLARE"
      directive_in_pure                  | gfortran | 0     | 999   | rejects | gfortran 12.2: "may not appear in PURE procedures"
      component_with_parent              | gfortran | 0     | 999   | rejects | gfortran 12.2: "has mixed component and non-component accesses"
      cray_pointee                       | gfortran | 0     | 999   | rejects | gfortran 12.2: "Cray pointee object 'pointee' in MAP clause"
      loop_size_outside_kernels          | gfortran | 0     | 999   | rejects | gfortran 12.2: "argument not permitted on 'vector' clause"
      loop_outside_device_code           | gfortran | 0     | 999   | rejects | gfortran 12.2: "loop directive must be associated with an OpenACC compute region"
      uncounted_seq_loop                 | gfortran | 0     | 999   | rejects | gfortran 12.2: "!$ACC LOOP cannot be a DO WHILE"
      """;

  private Facts() {}

  /** The rows below the heading. */
  static List<List<String>> rows(String table) {
    List<List<String>> rows = new ArrayList<>();
    for (String line : table.split("\n", 0)) {
      List<String> cells = Arrays.asList(line.split("\\|", -1));
      cells.replaceAll(String::strip);
      rows.add(cells);
    }
    return rows.subList(1, rows.size());
  }
}
