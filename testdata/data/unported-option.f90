! Several stale variables under one option are one note; a single one is a slip.
program model
  real :: u(8), v(8), w(8)
  logical :: canopy, dump
  read *, canopy, dump
  !$acc data create(u, v, w)
  !$acc kernels
  u = 1
  v = 2
  w = 3
  !$acc end kernels
  if (canopy) then ! note: stale-copy
    print *, u, v
  end if
  if (dump) print *, w ! warning: stale-copy
  !$acc end data
end program
