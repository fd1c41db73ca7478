module sizes
#ifdef FINE_GRID
  integer, parameter :: nq = 10000
#else
  integer, parameter :: nq = 10
#endif
end module sizes
