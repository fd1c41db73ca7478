subroutine gives_up(a, ierr)
  real :: a(100), work(100)
  integer :: ierr
  !$acc enter data create(work) ! note: unbalanced-data
  call read_next(a, ierr)
  if (ierr /= 0) return
  !$acc exit data delete(work)
end subroutine

subroutine has_nothing_to_do(a, n, ierr)
  real :: a(100), work(100)
  integer :: n, ierr
  !$acc enter data create(work) ! warning: unbalanced-data
  call read_next(a, ierr)
  if (ierr /= 0) return
  if (n == 0) return
  !$acc exit data delete(work)
end subroutine

! The name of `w` is part of `new`, which is what moves away.
subroutine moves_another(kept)
  real, allocatable :: kept(:), new(:), w(:)
  allocate(new(100), w(100))
  !$acc enter data create(w) ! warning: unbalanced-data
  call move_alloc(new, kept)
end subroutine

subroutine misspelt
  !$acc update self(nothing) ! error: unknown-name
end subroutine
