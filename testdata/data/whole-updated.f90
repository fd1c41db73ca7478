module m
type b
integer :: beg, last
end type
type(b) :: ix
!$acc declare create(ix)
contains
subroutine s(a)
real a(100,9)
ix%beg = 1
!$acc update device(ix)
!$acc parallel loop default(present)
do k=1,9
a(ix%beg,k)=0
end do
end
end
