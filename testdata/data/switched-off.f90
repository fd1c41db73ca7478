subroutine never_on_device(n)
  integer :: n, i
  real :: a(100)
  logical :: on = .false.
  !$acc kernels if(on) present(a)
  a = n
  !$acc end kernels
  print *, a(1)
end subroutine

subroutine handed_over(kept)
  real, allocatable :: kept(:), fresh(:)
  allocate(fresh(100))
  !$acc enter data create(fresh)
  call move_alloc(fresh, kept)
end subroutine

subroutine library_reads(a, s)
  use vendor_blas, only: norm
  real :: a(100), s
  !$acc kernels present(a)
  a = 2*a
  !$acc end kernels
  s = norm(a)
end subroutine

subroutine edge_and_interior(a)
  real :: a(100, 50)
  integer :: i, k
  k = 1
  !$acc parallel loop present(a) async(1)
  do i = 1, 100
    a(i, k) = 0
  end do
  !$acc parallel loop collapse(2) present(a) async(2)
  do k = 2, 50
    do i = 1, 100
      a(i, k) = 1
    end do
  end do
  !$acc wait
end subroutine

subroutine waits_inside(a)
  real :: a(100)
  !$acc kernels present(a) async(1)
  a = 1
  !$acc end kernels
  !$acc host_data use_device(a)
  !$acc wait(1)
  call mpi_send(a, 100, 0, 0, 0, 0, ierr)
  !$acc end host_data
end subroutine
